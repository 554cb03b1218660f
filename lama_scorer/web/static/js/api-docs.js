// Swagger UI has a landmark around its operations only.
const REGIONS = {
  ".information-container": "About",
  ".scheme-container": "Key",
  "section.models": "Schemas",
};

function addLandmarks() {
  for (const [selector, label] of Object.entries(REGIONS)) {
    const part = document.querySelector(selector);
    part?.setAttribute("role", "region");
    part?.setAttribute("aria-label", label);
  }
}

globalThis.SwaggerUIBundle({
  url: "/api/v1/openapi.json",
  dom_id: "#docs",
  validatorUrl: null,
  onComplete: addLandmarks,
});
