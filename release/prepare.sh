# shellcheck shell=bash
# For release/build and release/check to source.

# prepare PACKAGE...: installs those of Debian's that are missing, and uv.
prepare() {
    local packages=("$@" ca-certificates) as_root=() installed
    if ! command -v apt-get >/dev/null || [ "$(uname -m)" != x86_64 ]; then
        echo "$0: this needs Debian 12 or 13 on x86-64" >&2
        exit 2
    fi
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    python3 -m pip --version >/dev/null 2>&1 || packages+=(python3-pip)
    installed=$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null |
        grep -cx installed || true)
    if [ "$installed" -lt "${#packages[@]}" ]; then
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
    fi
    [ -x .tools/bin/uv ] || python3 -m pip install -q --root-user-action ignore --target .tools uv
}
