// What every page does in the browser.

let rerun;
const app = document.querySelector(".stApp");

// After a dropped connection, the server may be another one that has never seen this page.
// A full run rebuilds the view there from the link, before the next click needs it.
const connection = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && rerun());
connection.observe(app, { attributeFilter: ["data-test-connection-state"] });

// A preset or an answer changes the picture, which by then may have scrolled out of sight.
addEventListener("click", ({ target }) => {
  const shows = target.closest?.('.st-key-presets button, [class*="st-key-guess-"]:not([class*="-None"]) button');
  shows?.closest("[data-testid=stMain]").scrollTo({ top: 0 });
});

export default function ({ setTriggerValue }) {
  rerun = () => setTriggerValue("back", true);
}
