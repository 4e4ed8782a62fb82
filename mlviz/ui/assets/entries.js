// What the phones have sent for an activity: `entries` by phone, each a number and a value, the latest last.

export const NAMES = { draw: "Draw together", darts: "Be a dart" };

export const sent = ({ entries }) => Object.entries(entries).filter(([, [, value]]) => value !== null);

export function takeBack(activity, phone) {
  activity.entries[phone] = [activity.entries[phone][0], null];
  activity.undone++;
}

export function votesIn(activity) {
  const votes = activity.options.map(() => 0);
  for (const [, [, option]] of sent(activity)) votes[option]++;
  return votes;
}

// A row for each option of each question that got a vote.
export function tallies(activities) {
  const row =
    ({ step, prompt, options, answer }) =>
    (votes, place) => [step, prompt, options[place], votes, answer ? (answer === options[place] ? "yes" : "no") : ""];
  return activities.filter((each) => each.options && sent(each).length).flatMap((each) => votesIn(each).map(row(each)));
}
