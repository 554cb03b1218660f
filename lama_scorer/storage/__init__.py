"""The database: engine, transactions, models, migrating and backup."""
