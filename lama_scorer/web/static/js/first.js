// Runs before a page shows. It is not a module, so that the browsers that are too old can run it.
{
  let tappedLink = null;

  // pages/page.js leads a game's link to the offline page if need be, so an early tap waits for it.
  function holdTap(event) {
    const link = event.target.closest("a[href^='/games/']");
    if (!link) return;
    event.preventDefault();
    tappedLink = link;
  }

  // The `lh` unit came with iOS 16.4, `:has` with Firefox 121, and `color-mix` with Chrome 111.
  function isNewEnough() {
    return Boolean(
      window.CSS &&
        CSS.supports("height: 1lh") &&
        CSS.supports("selector(:has(a))") &&
        CSS.supports("color: color-mix(in srgb, red, blue)") &&
        window.HTMLDialogElement &&
        window.structuredClone &&
        AbortSignal.timeout,
    );
  }

  document.addEventListener("click", holdTap);
  // This comes after the page's modules have run, or have failed to load.
  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("old-browser").hidden = isNewEnough();
    document.removeEventListener("click", holdTap);
    if (tappedLink) tappedLink.click();
  });
}
