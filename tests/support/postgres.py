import secrets
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, make_url


@contextmanager
def temporary_database(server_url):
    url = make_url(server_url).set(drivername="postgresql+psycopg")
    name = f"lama_test_{secrets.token_hex(6)}"
    engine = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        with engine.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
