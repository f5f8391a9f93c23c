#!/bin/bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022
root="${AUTOGRADER:-/autograder}"
home="${COURSE_ML_HOME:-/opt/course-ml}"

if ! python3 -m pip --version; then
  apt-get update && apt-get install -y python3-pip
fi

# The image's own Python is too old, so uv fetches the version that this zip was made with.
python3 -m pip install --target "$home/uv" uv
export UV_PYTHON_INSTALL_DIR="$home/python" UV_NO_CACHE=1
"$home/uv/bin/uv" venv --python {{ python }} "$home/venv"
"$home/uv/bin/uv" pip install --python "$home/venv" --compile-bytecode "$root/source"

# Compile for any processor, as the image is built on one machine and run on others. A .pth file
# reaches the students' processes too, which inherit next to no environment variables.
packages="$("$home/venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')"
echo 'import os; os.environ["NUMBA_CPU_NAME"] = "generic"' > "$packages/any-processor.pth"
NUMBA_CACHE_DIR="$home/numba" "$home/venv/bin/python" -P -m course_ml.warm_up
chown -R 65534 "$home/numba"  # numba reads no cache that it cannot write
