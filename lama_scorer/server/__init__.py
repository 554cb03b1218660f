"""HTTP matters that the API and the pages share: access, guards, errors, addresses."""
