// Plays the note that the simulated piezo is sounding.

const VOLUME = 0.04;

export class Beeper {
  // A browser allows sound only after a click, so `checkbox` starts it.
  constructor(checkbox) {
    this.checkbox = checkbox;
    checkbox.onchange = () => {
      if (!this.audio) this.start();
      this.sound(0);
    };
  }

  start() {
    this.audio = new AudioContext();
    this.oscillator = new OscillatorNode(this.audio, { type: "square" });
    this.loudness = new GainNode(this.audio, { gain: 0 });
    this.oscillator.connect(this.loudness).connect(this.audio.destination);
    this.oscillator.start();
  }

  // 0 Hz is silence.
  sound(hertz) {
    if (!this.audio) return;
    if (hertz) this.oscillator.frequency.value = hertz;
    this.loudness.gain.value = hertz && this.checkbox.checked ? VOLUME : 0;
  }
}
