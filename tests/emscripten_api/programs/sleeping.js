addToLibrary({
  add_later__async: true,
  add_later: (value) => 10 + Asyncify.handleAsync(async () => value),
  add_now__async: true,
  add_now: (value) => 20 + Asyncify.handleSleep((wakeUp) => wakeUp(value)),
  pause_briefly__async: true,
  pause_briefly() {
    Asyncify.handleSleep((wakeUp) => setTimeout(() => (out("timer"), wakeUp()), 5));
  },
  notify: async () => out("not awaited"),
});
