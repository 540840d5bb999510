# Shared by the install scripts, which source it.

fail() {
	echo "$(basename "$0"): $*" >&2
	exit 1
}

# Installs those of the named Debian packages that are missing.
install_debian() {
	if ! command -v apt-get >/dev/null; then
		echo "$(basename "$0"): no apt here; some tests need your system's equivalents of: $*" >&2
		return
	fi
	local package missing=() as_root=()
	for package; do
		[[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
			missing+=("$package")
	done
	((${#missing[@]})) || return 0
	if ((EUID != 0)); then
		command -v sudo >/dev/null || fail "run as root: apt-get install ${missing[*]}"
		as_root=(sudo)
	fi
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}
