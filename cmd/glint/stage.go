package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// stageFlags are the flags that specialize a module.
type stageFlags struct {
	entry string
	set   []string
}

func (f *stageFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.entry, "entry", "e", "", "the entry point's `name`, if there are several")
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "give an override a number, true or false, as `name=value`; repeatable")
}

// pairs splits the name=value arguments of a repeatable flag.
func pairs(flag string, args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		name, value, ok := strings.Cut(arg, "=")
		if !ok || name == "" || value == "" {
			return nil, usagef("--%s %s: want name=value", flag, arg)
		}
		if _, repeated := values[name]; repeated {
			return nil, usagef("--%s names '%s' twice", flag, name)
		}
		values[name] = value
	}
	return values, nil
}

func (f *stageFlags) overrides() (shader.Overrides, error) {
	texts, err := pairs("set", f.set)
	if err != nil {
		return nil, err
	}
	overrides := shader.Overrides{}
	for name, text := range texts {
		value, err := parseOverride(text)
		if err != nil {
			return nil, usagef("--set %s=%s: want a number, true or false", name, text)
		}
		overrides[name] = value
	}
	return overrides, nil
}

func parseOverride(text string) (float64, error) {
	switch text {
	case "true":
		return 1, nil
	case "false":
		return 0, nil
	}
	return parseNumber(text)
}

// parseNumber reads a decimal number, or a hexadecimal one as WGSL has them.
func parseNumber(text string) (float64, error) {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil && strings.ContainsAny(text, "xX") {
		return float64(n), nil
	}
	return strconv.ParseFloat(text, 64)
}

// pickEntry returns the entry point that flag names, or the only one.
func pickEntry(entries []reflect.EntryPoint, flag, name string) (reflect.EntryPoint, error) {
	if name == "" && len(entries) == 1 {
		return entries[0], nil
	}
	if i := slices.IndexFunc(entries, func(e reflect.EntryPoint) bool { return e.Name == name }); i >= 0 {
		return entries[i], nil
	}
	if len(entries) == 0 {
		return reflect.EntryPoint{}, errors.New("the shader has no entry point")
	}
	names := each(entries, func(e reflect.EntryPoint) string { return e.Name })
	return reflect.EntryPoint{}, usagef("--%s must name one of the entry points: %s", flag, strings.Join(names, ", "))
}

// specialize applies the flags to a module.
func (f *stageFlags) specialize(m *shader.Module) (*shader.Stage, error) {
	overrides, err := f.overrides()
	if err != nil {
		return nil, err
	}
	entry, err := pickEntry(reflect.Of(m).EntryPoints, "entry", f.entry)
	if err != nil {
		return nil, err
	}
	return m.Specialize(entry.Name, overrides)
}
