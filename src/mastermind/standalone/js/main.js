/** The entry point of the page that needs no server. */

import "../../ui/web/js/appearance.js";
import { started } from "./backend.js";
import "../../ui/web/js/main.js";

const QUIET_MS = 3000; // the first moves come before the download of what they do not need

if (location.protocol !== "file:") {
  const manifest = { rel: "manifest", href: "manifest.webmanifest" };
  document.head.append(Object.assign(document.createElement("link"), manifest));
  const keepOffline = () => navigator.serviceWorker?.register("offline.js").catch(() => {});
  started.then(() => setTimeout(keepOffline, QUIET_MS));
}
