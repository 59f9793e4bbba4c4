/** @type {Script<TrainingState>} */
export const script = {
  // A race that is chosen by hand is watched to its end.
  reconcile(changes, _, byHand) {
    return byHand && ("units" in changes || "epochs" in changes) ? { epoch: this.fields.epoch.default } : {};
  },
};
