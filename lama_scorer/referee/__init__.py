"""The referee: rulings, the search that finds them, and checkers that apply them."""
