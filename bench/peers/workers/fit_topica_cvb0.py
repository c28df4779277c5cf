"""topica's collapsed variational Bayes of order zero."""

from workers.fit_topica import fit
from workers.job import Job


def main(job: Job) -> None:
    fit(job, "cvb0", iters=job.checkpoints[-1])


if __name__ == "__main__":
    main(Job.from_command_line())
