# Vantage settings. A config of your own needs only the keys that it changes. Paths are relative to it.

# The folder of photographs (a path)
images: ""
# A pulled data set to read when no folder is named; see `vantage datasets list` (text)
dataset: ""
# The folder for the results: new, empty or an earlier result (a path)
out: ""
# Starts every random choice, so that a run can be repeated (a whole number, 0 or more)
seed: 1
