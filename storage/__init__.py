"""All SQL: the connection, the migrations, and one module for each kind of thing stored."""
