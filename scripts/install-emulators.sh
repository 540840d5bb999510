#!/usr/bin/env bash
# Sets up x86-64 Debian to run glint's builds for other platforms:
#
#   windows/amd64   under Wine, which passes Vulkan through to the host
#   linux/arm64     under qemu, with Debian's lavapipe for arm64
#   js/wasm         under Node.js
#
# Usage: scripts/install-emulators.sh [DIR]    (default: .tools in the checkout)
# Then:  PATH=DIR/emulators:$PATH GOARCH=arm64 go test ./gpu_test/semantics
#
# The go command runs a foreign binary through go_GOOS_GOARCH_exec, if that is on PATH.
set -euo pipefail
. "$(dirname "$0")/debian.sh"

# Unpacks arm64 libraries into a folder. apt keeps its lists there too, so the system
# does not gain a second architecture.
install_arm64_root() {
	local root=$dir/arm64 apt=$dir/arm64.apt archive
	[[ -d $root ]] && return
	mkdir -p "$apt/lists/partial" "$apt/archives/partial"
	touch "$apt/status"
	local options=(
		-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1
		-o Dir::State::Lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt"
	)
	apt-get "${options[@]}" update
	apt-get "${options[@]}" install --yes --download-only --no-install-recommends libc6 libvulkan1 mesa-vulkan-drivers >/dev/null
	for archive in "$apt"/archives/*.deb; do
		dpkg-deb --extract "$archive" "$apt/root"
	done
	mv "$apt/root" "$root"
	rm -r "$apt"
}

# Go's runtime takes random bytes from ProcessPrng, which Wine 8 lacks. A library with
# no code forwards it to an older function of the same signature.
install_wine_prefix() {
	local library=$dir/wine/drive_c/windows/system32/bcryptprimitives.dll
	[[ -f $library ]] && return
	env -u DISPLAY WINEPREFIX="$dir/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' wineboot --init
	WINEPREFIX=$dir/wine wineserver --wait
	printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$dir/wine/forward.def"
	x86_64-w64-mingw32-ld --shared --entry 0 -o "$library" "$dir/wine/forward.def"
}

# Writes a program, whose body is standard input, that runs binaries of one platform.
write_runner() {
	local runner=$dir/emulators/go_$1_exec
	{
		printf '#!/usr/bin/env bash\ndir=%q\n' "$dir"
		cat
	} >"$runner"
	chmod +x "$runner"
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "only x86-64 Linux is supported"
dir=$(realpath --canonicalize-missing "${1:-$(dirname "$0")/../.tools}")
mkdir -p "$dir/emulators"
install_debian binutils-mingw-w64-x86-64 qemu-user wine wine64
command -v node >/dev/null || install_debian nodejs
install_arm64_root
install_wine_prefix

write_runner windows_amd64 <<'END'
# lavapipe's generated code calls libm, which a Wine process has not loaded globally.
WINEPREFIX=$dir/wine WINEDEBUG=-all LD_PRELOAD=libm.so.6 exec wine "$@"
END
write_runner linux_arm64 <<'END'
unset LD_LIBRARY_PATH VK_LAYER_PATH
export VK_DRIVER_FILES=$dir/arm64/usr/share/vulkan/icd.d/lvp_icd.aarch64.json
exec qemu-aarch64 -cpu cortex-a72 -L "$dir/arm64" "$@"
END
write_runner js_wasm <<'END'
# Go passes arguments and the environment in 8 KiB, so only glint's own variables go.
exec env -i PATH="$PATH" CI="${CI-}" GLINT_CONFORMANCE="${GLINT_CONFORMANCE-}" "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" "$@"
END
printf 'The emulators are ready. To use them in this shell:\n  PATH=%q:$PATH\n' "$dir/emulators"
