# shellcheck shell=bash
# Installs what the checks need. The other scripts source this file.

# Tools are kept outside the checkout, so that a fresh clone need not build them again.
tool_cache=${LADDERPIPE_TOOL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ladderpipe-ci}

# Takes COMMAND:PACKAGE pairs, and installs Debian's package for each command that is missing.
install_debian_packages() {
  local pair
  local missing=()
  for pair in "$@"; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  ((${#missing[@]})) || return 0
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

make_virtual_environment() {
  # Debian's Python cannot make a virtual environment without this package.
  python3 -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv:python3-venv
  python3 -m venv --clear "$1"
}

# Puts the packages of a requirements file on the PATH, in a virtual environment.
install_python_tools() {
  local requirements=$1
  local venv=$tool_cache/python
  if ! cmp -s "$requirements" "$venv/installed.txt" || ! "$venv/bin/python" -c ''; then
    make_virtual_environment "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"
    cp "$requirements" "$venv/installed.txt"
  fi
  PATH=$venv/bin:$PATH
}

# Takes a NAME with a version and some of conda-forge's PACKAGES, and puts their programs on the PATH.
install_conda_packages() {
  local prefix=$tool_cache/$1
  shift
  [[ -d $prefix/bin ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
  PATH=$prefix/bin:$PATH
}

# Takes a TITLE and a COMMAND, runs the command, and prints how long it took.
step() {
  local title=$1
  local start=$SECONDS
  shift
  printf '\n== %s\n' "$title"
  "$@"
  printf '== %s: %d s, and %d s so far\n' "$title" $((SECONDS - start)) "$SECONDS"
}
