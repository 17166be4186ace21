import { startWorld } from "./main.js";

if (!startWorld(document.body)) {
  document.body.textContent = "Craft Lab needs WebGL2, which this browser does not offer.";
}
