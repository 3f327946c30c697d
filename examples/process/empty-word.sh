#!/bin/sh
# The least that a `process` learner can be: whatever the sample, it accepts only the empty word.
echo '{"protocol": 1, "automaton": {"start": 0, "accepting": [0], "edges": []}}'
