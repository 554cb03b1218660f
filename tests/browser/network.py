"""Bad Wi-Fi, and phones that sleep."""

from playwright.sync_api import expect

API = "**/api/v1/**"
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def count_polls(page):
    """An expression for the number of requests about games that the page makes from now on."""
    page.evaluate("""() => {
        const send = fetch;
        window.requests = 0;
        window.fetch = (url, options) => {
            window.requests += url.startsWith("/api/v1/games/");
            return send(url, options);
        };
    }""")
    return "window.requests"


def cut_off(page):
    page.route(API, lambda route: route.abort())
    expect(page.get_by_text("No connection.")).to_be_visible()


def deliver(request, family):
    """Hands a phone's write to the app, behind the phone's back."""
    headers = {n: v for n, v in request.headers.items() if n in ("idempotency-key", "if-match")}
    path = request.url.partition("/api/v1")[2]
    return family.player.call(request.method, path, headers=headers, data=request.post_data)


def lose_answers(page, family):
    """Saves reach the server, but nothing comes back."""

    def deliver_only(route):
        if route.request.method == "POST":
            deliver(route.request, family)
        route.abort()

    page.route(API, deliver_only)
