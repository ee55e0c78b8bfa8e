//! A small additive synthesiser.

use std::{f32::consts::TAU, io::Cursor};

use bevy::math::ops;
use mettle_rules::dice::{Generator, Roll};

const SAMPLE_RATE: u32 = 22_050;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    /// Noise with nothing much above the voice's pitch.
    Noise,
}

/// One layer of a sound. It swells, dies away, and glides from one pitch to another meanwhile.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    wave: Wave,
    hertz: [f32; 2],
    start: f32,
    swell: f32,
    seconds: f32,
    gain: f32,
}

impl Voice {
    pub const fn new(wave: Wave, hertz: [f32; 2], seconds: f32, gain: f32) -> Self {
        Self { wave, hertz, start: 0.0, swell: 0.003, seconds, gain }
    }

    pub const fn after(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    pub const fn swelling(self, seconds: f32) -> Self {
        Self { swell: seconds, ..self }
    }

    fn mix_into(&self, samples: &mut Vec<f32>, noise: &mut Generator) {
        let rate = SAMPLE_RATE as f32;
        let (first, length) = ((self.start * rate) as usize, (self.seconds * rate) as usize);
        samples.resize(samples.len().max(first + length), 0.0);
        let (mut phase, mut smoothed) = (0.0, 0.0);
        for (index, sample) in samples[first..first + length].iter_mut().enumerate() {
            let progress = index as f32 / length as f32;
            let step =
                TAU * self.hertz[0] * ops::powf(self.hertz[1] / self.hertz[0], progress) / rate;
            let value = match self.wave {
                Wave::Sine => {
                    phase = (phase + step) % TAU;
                    ops::sin(phase)
                }
                Wave::Noise => {
                    let (white, openness) =
                        (noise.below(2001) as f32 / 1000.0 - 1.0, step.min(1.0));
                    smoothed += openness * (white - smoothed);
                    smoothed / openness.sqrt()
                }
            };
            let swell = (index as f32 / rate / self.swell).min(1.0);
            *sample += value * self.gain * swell * ops::powf(1.0 - progress, 3.0);
        }
    }
}

/// A mono WAV file of `voices`, whose loudest sample is `peak`, from 0 to 1.
pub(super) fn render(voices: &[Voice], peak: f32) -> hound::Result<Vec<u8>> {
    let (mut samples, mut noise) = (Vec::new(), Generator::new(0));
    voices.iter().for_each(|voice| voice.mix_into(&mut samples, &mut noise));
    let loudest =
        samples.iter().fold(f32::MIN_POSITIVE, |loudest, sample| sample.abs().max(loudest));

    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in samples {
        writer.write_sample((sample / loudest * peak * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
