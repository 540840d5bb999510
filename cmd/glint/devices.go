package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

type adapterJSON struct {
	Driver   string     `json:"driver"`
	Name     string     `json:"name"`
	Backend  string     `json:"backend"`
	Hardware bool       `json:"hardware"`
	Features []string   `json:"features"`
	Limits   gpu.Limits `json:"limits"`
	Unsound  string     `json:"unsound,omitempty"`
}

func devicesCommand(c console) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List the adapters that shaders can run on",
		Long: `List the adapters of every driver, best first, and say why a driver has none.

GLINT_DRIVER and GLINT_ADAPTER choose among them, as do --driver and --adapter of glint run.`,
		Example: "  glint devices\n  glint devices --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if asJSON {
				return writeJSON(c.out, each(runtime.Adapters(), adapterToJSON))
			}
			return c.listAdapters(runtime.Adapters())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with each adapter's features and limits")
	return cmd
}

func adapterToJSON(a runtime.AdapterInfo) adapterJSON {
	j := adapterJSON{a.Driver, a.Name, a.Backend, a.Hardware, []string{}, a.Limits, a.Unsound}
	for feature := gpu.Features(1); feature != 0; feature <<= 1 {
		if a.Features&feature != 0 {
			j.Features = append(j.Features, feature.String())
		}
	}
	return j
}

func (c console) listAdapters(adapters []runtime.AdapterInfo) error {
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "DRIVER\tADAPTER\tKIND\tBACKEND")
	found := map[string]bool{}
	for _, a := range adapters {
		kind := "software"
		if a.Hardware {
			kind = "hardware"
		}
		fmt.Fprintln(w, strings.Join([]string{a.Driver, a.Name, kind, a.Backend}, "\t"))
		found[a.Driver] = true
	}
	if err := w.Flush(); err != nil {
		return err
	}
	for _, a := range adapters {
		if a.Unsound != "" {
			fmt.Fprintf(c.err, "used only if named: driver %s: adapter %q: %s\n", a.Driver, a.Name, a.Unsound)
		}
	}
	for _, driver := range drivers {
		if found[driver] {
			continue
		}
		if dev, err := runtime.Open(runtime.Options{Driver: driver}); err != nil {
			fmt.Fprintf(c.err, "not available: %v\n", err)
		} else if err := dev.Close(); err != nil {
			return err
		}
	}
	return nil
}
