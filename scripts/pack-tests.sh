#!/usr/bin/env bash
# Packs the tests that use a device, the benchmark, the command and two examples, for a
# machine that has a GPU and no Go. GOOS and GOARCH choose the machine.
#
# Usage: scripts/pack-tests.sh glint-tests.tar.xz
# There: tar -xf glint-tests.tar.xz && glint-tests/run
#
# The conformance data is packed too, if it is here. Libraries are not: the other machine
# needs a Vulkan loader, and wgpu-native for that driver and for the benchmark.
set -euo pipefail
if (($# != 1)); then
	echo "usage: $0 ARCHIVE.tar.xz" >&2
	exit 2
fi
archive=$(realpath "$1")
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pack=$scratch/glint-tests
mkdir -p "$pack/source" "$pack/bin"

# A test runs in its package's folder, beside the files that it reads.
git ls-files -z | tar --null --files-from - --create | tar --extract --directory "$pack/source"
module=$(go list -m)
for package in $(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./...); do
	if go list -test -deps "$package" | grep -x "$module/runtime/internal/driver" >/dev/null; then
		go test -c -ldflags='-s -w' -o "$pack/source${package#"$module"}/package.test" "$package"
	fi
done
go build -ldflags='-s -w' -o "$pack/bin/" ./cmd/glint ./gpu_test/bench ./examples/triangle ./examples/compute

conformance=${GLINT_CONFORMANCE:-../shared/conformance}
if [[ -d $conformance ]]; then
	cp -RL "$conformance" "$pack/conformance"
	chmod -R u+w "$pack/conformance"
fi

cat >"$pack/run" <<'END'
#!/usr/bin/env bash
# Usage: run [STEP...]    The steps are examples, tests, corpora and bench; the default is all.
cd "$(dirname "$0")" || exit
export GLINT_CONFORMANCE=$PWD/conformance
failed=()

try() {
	echo "== $*"
	"$@" || failed+=("$*")
}

run_package() (
	cd "source/$1" && ./package.test -test.timeout 30m "${@:2}"
)

(($#)) || set -- examples tests corpora bench
try bin/glint devices
for step; do
	case $step in
	examples)
		try bin/compute
		try env -u DISPLAY -u WAYLAND_DISPLAY bin/triangle
		;;
	tests)
		for binary in $(cd source && find . -name package.test | sort); do
			try run_package "$(dirname "$binary")"
		done
		;;
	corpora) try run_package gpu_test/conformance -test.v -test.run 'Execution|Traces' -all ;;
	bench) try bin/bench ;;
	*) failed+=("there is no step '$step'") ;;
	esac
done
if ((${#failed[@]})); then
	printf 'FAILED: %s\n' "${failed[@]}"
	exit 1
fi
END
chmod +x "$pack/run"

# The binaries have most of their code in common, which a large dictionary finds.
tar --create --directory "$scratch" glint-tests | xz --lzma2=preset=1,dict=64MiB >"$archive"
du -h "$archive"
