#!/bin/bash
# Gradescope runs this for each submission.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"
home="${COURSE_ML_HOME:-/opt/course-ml}"

# This stands, with no score, unless the grader gets to the end.
mkdir -p "$root/results"
cat > "$root/results/results.json" <<'END'
{"output": "The grader failed, so there is no score yet. It is not your fault: tell your instructor."}
END

export NUMBA_CACHE_DIR="${NUMBA_CACHE_DIR:-$home/numba}"
exec "$home/venv/bin/python" -P -m course_ml.grading.gradescope "$root"
