"""The probabilistic causal model (Peng and Reggia, 1987), and a generated instance of it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mazega.engine.state import Array
from mazega.errors import InputError
from mazega.tables import fold, listing, quote

GENERATED_NOTE = "The model is generated. It is a benchmark, not medical knowledge."
GENERATED_SYMPTOMS = ("2", "4", "6", "7", "8", "9")


@dataclass(frozen=True, eq=False)
class Model:
    """Disorders and symptoms are indexed from 0. One without a name has its number for a name."""

    disorders: tuple[str, ...]
    symptoms: tuple[str, ...]
    priors: Array
    strengths: Array  # [symptom, disorder]: the chance that the disorder produces the symptom

    def find_symptoms(self, given: Iterable[object]) -> list[int]:
        """Return the symptoms that a user gave by name, or by number from 1."""
        known = {fold(name): index for index, name in enumerate(self.symptoms)}
        if not any(map(str.isdecimal, known)):
            known |= {str(index + 1): index for index in range(len(self.symptoms))}
        found: set[int] = set()
        for item in map(str, given):
            words = [item] if fold(item) in known else item.replace(";", " ").split()
            if not all(fold(word) in known for word in words):
                raise InputError(
                    f"--symptoms: there is no symptom {quote(item)}. {self.how_to_choose()}"
                )
            found.update(known[fold(word)] for word in words)
        if not found:
            raise InputError(f"Name the symptoms present with --symptoms. {self.how_to_choose()}")
        return sorted(found)

    def how_to_choose(self) -> str:
        if self.symptoms == numbered(len(self.symptoms)):
            return f"Choose from 1 to {len(self.symptoms)}."
        return f"Choose from {listing(self.symptoms)}."


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def generate_model(disorders: int = 25, symptoms: int = 10, seed: int = 0) -> Model:
    """Draw a model in which a disorder produces about eight symptoms, as in Potter's."""
    # RandomState, because numpy promises that its stream will never change.
    rng = np.random.RandomState(seed)
    priors = rng.uniform(0.02, 0.7, disorders) * min(1.0, 25 / disorders)
    linked = rng.uniform(size=(symptoms, disorders)) < min(0.77, 7.7 / symptoms)
    strengths = rng.uniform(0.01, 0.99, linked.shape) * linked
    return Model(numbered(disorders), numbered(symptoms), priors, strengths)
