"""Our GSDMM against its formula."""

import unittest

import numpy as np
import scipy.sparse as sp

from workers.fit_gsdmm import Mixture, sample


class GsdmmTest(unittest.TestCase):
    def test_weights_count_repeated_words_and_forget_a_removed_document(self) -> None:
        counts = sp.csr_matrix([[3, 0, 1], [2, 1, 0]])
        mixture = Mixture(counts.data, counts.indices, counts.indptr, vocabulary=3, topics=2)
        mixture.add(0, 0)
        mixture.add(1, 1)
        mixture.add(1, 1, sign=-1)
        expected = [1.1 * (3.1 * 4.1 * 0.1) / (4.3 * 5.3 * 6.3), 0.1 * (0.1 * 1.1 * 0.1) / (0.3 * 1.3 * 2.3)]
        np.testing.assert_allclose(np.exp(mixture.log_weights(1)), expected)

    def test_separates_groups_with_no_common_word_despite_an_empty_document(self) -> None:
        counts = sp.csr_matrix([[2, 3, 0, 0]] * 10 + [[0, 0, 3, 2]] * 10 + [[0] * 4])
        chosen = sample((counts.data, counts.indices, counts.indptr), words=4, topics=2, sweeps=10, seed=1)
        self.assertEqual(chosen[:20], [chosen[0]] * 10 + [1 - chosen[0]] * 10)
