// After a dropped connection, the server may be another one that has never seen this page.
// A full run rebuilds the view there from the link, before the next click needs it.

let rerun;
const app = document.querySelector(".stApp");

new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && rerun())
  .observe(app, { attributeFilter: ["data-test-connection-state"] });

export default function ({ setTriggerValue }) {
  rerun = () => setTriggerValue("back", true);
}
