package shader

import (
	"fmt"
	"io/fs"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/link"
)

// LoadOptions configure [Load].
type LoadOptions struct {
	// Conditions are the values of the names in @if and @elif. One that is not
	// given is false.
	Conditions map[string]bool
	// Constants are the declarations of the module 'constants', as in
	// constants::TILE. A whole number is an abstract integer, and any other an
	// abstract float.
	Constants map[string]float64
	// Packages are the other packages, by the name that their paths start with.
	// Each is usually an embed.FS of another Go module.
	Packages map[string]fs.FS
	// FlattenBlocks drops the braces of a block that has a condition, so that what
	// it declares is seen after it, and allows one at module scope. Bevy's shaders
	// expect this.
	FlattenBlocks bool
}

// Load links the WESL or WGSL file root, such as "post/blur.wesl", with what it
// imports, and checks the result. The file system is the package that paths call
// 'package', and no path leads out of it but to one of the Packages.
//
// The module has all the declarations of the root, and those of other files that
// they reach. The rest need only follow the grammar. Each keeps its own name. If
// two variables, say, have the same one, those outside the root go by their
// paths, such as "package::light::params".
//
// The error is a [Diagnostics], unless the root cannot be read or an option is
// not valid.
func Load(fsys fs.FS, root string, o LoadOptions) (*Module, error) {
	r, err := front.Load(fsys, root, link.Options(o))
	if err != nil {
		return nil, fmt.Errorf("shader: %w", err)
	}
	return newModule(r)
}
