"""The judge against values worked out by hand."""

import math
import unittest

import numpy as np
import scipy.sparse as sp

from judge import completion_perplexity, evaluate, mean_npmi, nmi


class JudgeTest(unittest.TestCase):
    def test_scores_odd_positions_of_every_tenth_document_without_unseen_words(self) -> None:
        # Word 0 is unseen in training. That leaves the tokens 1 1 1 2, of which 1 and 2 are scored.
        counts = sp.csr_matrix([[0, 1, 1]] * 9 + [[1, 3, 1]])
        quality = evaluate(counts, [[5], [3], [1]])
        self.assertAlmostEqual(quality["perplexity"], 1 / math.sqrt(0.74975 * 0.25025))

    def test_theta_comes_from_the_observed_half_and_the_prior(self) -> None:
        # Word 0 is observed and is topic 0's alone, so Theta is (1.1, 0.1) / 1.2. Word 1 is scored.
        perplexity = completion_perplexity(sp.csr_matrix([[1, 1]]), np.eye(2), unigram=np.array([0.0, 1.0]))
        self.assertAlmostEqual(perplexity, 1 / (0.001 * 11 / 12 + 1 / 12))

    def test_the_prior_totals_ten_above_a_hundred_topics(self) -> None:
        # Topic 0 has the observed word and all the others the scored one.
        for topics, prior in ((100, 0.1), (1000, 0.01)):
            phi = np.array([[1.0] + [0.0] * (topics - 1), [0.0] + [1.0] * (topics - 1)])
            first = (1 + prior) / 11
            perplexity = completion_perplexity(sp.csr_matrix([[1, 1]]), phi, unigram=np.array([0.0, 1.0]))
            self.assertAlmostEqual(perplexity, 1 / (0.001 * first + 1 - first))

    def test_documents_are_scored_apart_whatever_shares_their_batch(self) -> None:
        random = np.random.default_rng(1)
        phi, unigram = random.dirichlet(np.ones(6), size=3).T, np.full(6, 1 / 6)
        test = sp.csr_matrix([[2, 0, 2, 0, 0, 0], [0, 1, 1, 0, 1, 1], [0, 0, 0, 4, 0, 0], [0] * 6, [0, 0, 0, 0, 0, 1]])
        apart = [completion_perplexity(test[row], phi, unigram) for row in range(3)]
        self.assertAlmostEqual(completion_perplexity(test, phi, unigram), math.prod(apart) ** (1 / 3))

    def test_npmi_of_a_pair(self) -> None:
        train = sp.csr_matrix([[2, 1, 0, 1, 1], [1, 1, 0, 1, 1], [1, 0, 0, 1, 1], [0, 0, 1, 1, 1]])
        expected = {(0, 1): math.log(4 / 3) / math.log(2), (0, 2): -1, (3, 4): 0}
        for pair, npmi in expected.items():
            self.assertAlmostEqual(mean_npmi(train, np.array([pair])), npmi)

    def test_diversity_leaves_out_empty_topics(self) -> None:
        phi = np.zeros((40, 3))
        phi[:25, 0] = phi[10:35, 1] = 1
        self.assertEqual(evaluate(sp.csr_matrix(np.ones((10, 40), dtype=int)), phi)["diversity"], 35 / 50)

    def test_refuses_what_is_not_a_model_of_the_corpus(self) -> None:
        for phi in ([[1]], [[1], [-1]], [[1.0], [math.nan]], [[0], [0]]):
            with self.subTest(phi), self.assertRaises(ValueError):
                evaluate(sp.csr_matrix([[1, 1]] * 10), phi)

    def test_nmi_ignores_the_names_of_groups(self) -> None:
        labels = ["a", "a", "b", "b"]
        self.assertAlmostEqual(nmi(labels, [7, 7, 0, 0]), 1)
        self.assertAlmostEqual(nmi(labels, [0, 1, 0, 1]), 0)
        self.assertEqual(nmi(labels, [3, 3, 3, 3]), 0)
        # One bit is shared, of one and of two.
        self.assertAlmostEqual(nmi(labels, [0, 1, 2, 3]), 1 / math.sqrt(2))

    def test_nmi_needs_a_topic_for_each_label(self) -> None:
        with self.assertRaises(ValueError):
            nmi([0, 1], [0])
