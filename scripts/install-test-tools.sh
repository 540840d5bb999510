#!/usr/bin/env bash
# Installs what glint's full test suite uses besides Go, on x86-64 Linux:
#
#   from conda-forge, into DIR   lavapipe; the Vulkan loader, headers and validation layer;
#                                spirv-tools, wgpu-native, GLFW, golangci-lint and Neovim
#   from the system's apt        Xvfb, xdotool, a C compiler and go-gl/glfw's headers;
#                                the system's own Mesa, which users will have
#
# Usage: scripts/install-test-tools.sh [DIR]    (default: .tools in the checkout)
# Then:  . DIR/env
set -euo pipefail
. "$(dirname "$0")/debian.sh"

conda_packages=(
	glfw=3.5.1
	golangci-lint=2.12.2
	libvulkan-headers=1.4.341.0
	libvulkan-loader=1.4.341.0
	mesa-lavapipe=26.2.3
	nvim=0.12.2
	spirv-tools=2026.4
	vulkan-validation-layers=1.4.341.0
	wgpu-native=27.0.4.0
)
debian_packages=(
	chromium gcc libc6-dev xauth xdotool xvfb x11-apps libvulkan1 mesa-vulkan-drivers
	libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev
)

install_conda() {
	local stamp=$prefix/packages.txt
	[[ -f $stamp && $(<"$stamp") == "${conda_packages[*]}" ]] && return
	command -v micromamba >/dev/null ||
		fail "micromamba is not on PATH; install it (the mamba project's documentation says how) and run this again"
	micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${conda_packages[@]}"
	echo "${conda_packages[*]}" >"$stamp"
}

write_env() {
	printf 'glint_tools=%q\n' "$prefix"
	cat <<'EOF'
export PATH="$glint_tools/bin:$PATH"
export LD_LIBRARY_PATH="$glint_tools/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export VK_DRIVER_FILES="$glint_tools/share/vulkan/icd.d/lvp_icd.x86_64.json"
export VK_LAYER_PATH="$glint_tools/share/vulkan/explicit_layer.d"
export VK_LOADER_LAYERS_DISABLE='~implicit~'
unset glint_tools
EOF
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "only x86-64 Linux is supported; elsewhere, go test skips what it cannot find"
dir=$(realpath --canonicalize-missing "${1:-$(dirname "$0")/../.tools}")
prefix=$dir/conda
mkdir -p "$dir"
install_conda
install_debian "${debian_packages[@]}"
write_env >"$dir/env"
printf 'The test tools are ready. To use them in this shell:\n  . %q\n' "$dir/env"
