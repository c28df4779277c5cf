"""topica's WarpLDA. It averages Phi itself, over samples that it draws after its other sweeps."""

from workers.fit_topica import fit
from workers.job import Job


def main(job: Job) -> None:
    sweeps, samples, interval = job.sampling_schedule()
    fit(job, "warp", iters=sweeps, num_samples=samples, sample_interval=interval)


if __name__ == "__main__":
    main(Job.from_command_line())
