"""Reading a coding task, and the error of sizes."""

import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import coding


class CodingTest(unittest.TestCase):
    def test_keeps_the_rows_of_seeded_categories(self) -> None:
        folder = Path(self.enterContext(TemporaryDirectory()))
        (folder / "news-skewed.csv").write_text("label,text\nSci/Tech,one\nArts,two\nSport,three\n")
        (folder / "news.seeds").write_text("SciTech: chip space\nSport: goal\n")
        task = coding.read(folder, "news-skewed")
        self.assertEqual((task.texts, list(task.truth)), (["one", "three"], ["SciTech", "Sport"]))
        self.assertEqual(task.seeds, {"SciTech": ["chip", "space"], "Sport": ["goal"]})

    def test_the_error_of_sizes_counts_other_and_ignores_swaps(self) -> None:
        truth = np.array(["a", "a", "b", "b"])
        self.assertEqual(coding.size_error(truth[::-1], truth), 0)
        self.assertEqual(coding.size_error(np.array(["a", "a", "a", "other"]), truth), 50)
