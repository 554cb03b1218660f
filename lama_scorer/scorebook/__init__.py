"""What a group does. Functions that write expect to run inside a `write_transaction`."""
