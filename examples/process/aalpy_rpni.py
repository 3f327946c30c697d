"""AALpy's RPNI as a `process` learner. Needs `pip install aalpy`.

    gi learn 'psi | control(2) | process("python3 examples/process/aalpy_rpni.py")' \\
        examples/data/anbn.csv
"""

import json
import sys

from aalpy.learning_algs import run_RPNI

request = json.load(sys.stdin)
if request["protocol"] != 1:
    sys.exit(f"protocol {request['protocol']} is unknown")

data = [(tuple(example["word"]), example["positive"]) for example in request["examples"]]
dfa = run_RPNI(data, automaton_type="dfa", print_info=False)

automaton = {
    "start": dfa.initial_state.state_id,
    "accepting": [state.state_id for state in dfa.states if state.is_accepting],
    "edges": [
        [state.state_id, letter, target.state_id]
        for state in dfa.states
        for letter, target in state.transitions.items()
    ],
}
json.dump({"protocol": 1, "automaton": automaton}, sys.stdout)
