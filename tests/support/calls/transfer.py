from . import Call

CALLS = [
    Call("GET /api/v1/export", "player"),
    Call("GET /api/v1/games/<game_id>/bgstats", "viewer"),
    Call("GET /api/v1/imports", "host"),
    Call("POST /api/v1/imports", "host", b"Date,X,Y\n2025-02-01,30,1\n,12,2\n"),
    Call("DELETE /api/v1/imports/<import_id>", "host"),
    Call("GET /transfer", "player"),
]
