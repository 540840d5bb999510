package ir

// A Handle carries a Module through the public API without showing it.
// Package shader declares its Module as a Handle, and sibling packages convert:
//
//	(*ir.Handle)(m).Module()
type Handle struct {
	module   *Module
	warnings error
}

// NewHandle wraps a module with the warnings from its compilation.
func NewHandle(m *Module, warnings error) *Handle { return &Handle{m, warnings} }

// Module returns the module inside h, or nil if h is nil or zero.
func (h *Handle) Module() *Module {
	if h == nil {
		return nil
	}
	return h.module
}

// Warnings returns what NewHandle was given.
func (h *Handle) Warnings() error { return h.warnings }

// A StageHandle is to a Stage what a Handle is to a Module.
type StageHandle struct{ stage *Stage }

// NewStageHandle wraps a stage.
func NewStageHandle(s *Stage) *StageHandle { return &StageHandle{s} }

// Stage returns the stage inside h, or nil if h is nil or zero.
func (h *StageHandle) Stage() *Stage {
	if h == nil {
		return nil
	}
	return h.stage
}
