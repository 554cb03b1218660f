// As much of a browser as the scripts' logic needs. Import it before them.
const values = {};

/** Rules for these tests alone: a 1, a 2, white tokens. test_scripts.py checks the real ones. */
const TOY = {
  cards: ["1", "2"],
  single_cards: [],
  points: [0, 1, 2, 3],
  tokens: [{ value: 1, colour: "white" }],
  best_token: [0, 1],
  max_triples: 0,
  starter_is_known: true,
};

globalThis.document = { documentElement: { lang: "en", dataset: {} }, querySelector: () => null };

const methods = {
  getItem: (name) => values[name] ?? null,
  setItem: (name, value) => (values[name] = value),
  removeItem: (name) => delete values[name],
  clear: () => Object.keys(values).map(methods.removeItem),
};

globalThis.localStorage = Object.setPrototypeOf(values, methods);
globalThis.scoringTables = { toy: [TOY] };

export const script = (path) => import(`../../lama_scorer/web/static/js/${path}`);
