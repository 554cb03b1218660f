/** What the server put into the page: the game, the scoring tables and this phone's role. */
export const start = JSON.parse(document.getElementById("start").textContent);
