"""What a job hands to a peer, and takes back from it."""

import unittest
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from peers import PEERS
from workers.job import Job

JOB = Job("", "", words=4, topics=2, threads=1, seed=1, checkpoints=[], averaged_sweeps=[], inference_sample=[])


class JobTest(unittest.TestCase):
    def test_tokens_are_spelled_as_their_ids(self) -> None:
        path = Path(self.enterContext(TemporaryDirectory()), "train.npz")
        np.savez(path, starts=[0, 2, 2, 3], words=[0, 3, 1], counts=[1, 2, 1])
        self.assertEqual(list(replace(JOB, train_arrays=str(path)).token_lists()), [["0", "3", "3"], [], ["1"]])

    def test_a_peers_own_order_of_words_is_undone(self) -> None:
        topics = JOB.in_word_order(["3", "0", "1"], [[1, 2, 3], [4, 5, 6]])
        self.assertEqual(np.array(list(topics)).tolist(), [[2, 3, 0, 1], [5, 6, 0, 4]])

    def test_a_sampler_that_averages_by_itself_takes_the_same_sweeps(self) -> None:
        job = replace(JOB, averaged_sweeps=PEERS["pyrmallet"].averaged_sweeps(1000))
        self.assertEqual(job.sampling_schedule(), (500, 50, 10))
