package hidden

import (
	"slices"
	"strconv"

	"github.com/glint/glint/internal/ir"
)

// minTable is the size, in bytes, above which a constant is worth a load from memory.
const minTable = 256

// isTable reports whether c is a constant to keep in memory. A zero takes no room
// as it is, and no buffer can hold a bool.
func isTable(c ir.Const) bool {
	return c.Valid() && c.Type.Size > minTable && c.Type.Is(ir.HasArray) && c.Type.Is(ir.HostShareable) && len(c.Elems) > 0
}

// tables are the large constants of one stage.
type tables struct {
	values []ir.Const
	// Each use of a const declaration shares the memory of its elements, which so
	// identifies it. These give an index into values.
	byElems  map[*ir.Const]uint32
	byGlobal map[uint32]uint32 // for the private variables that are never written
}

// HasTables reports whether the need Tables would change a stage.
func HasTables(s *ir.Stage) bool { return len(findTables(s).values) > 0 }

func findTables(s *ir.Stage) (t tables) {
	if s.Types.Largest() <= minTable {
		return t
	}
	t.byElems = make(map[*ir.Const]uint32)
	t.byGlobal = make(map[uint32]uint32)
	writtenGlobals := make(map[uint32]bool)
	for _, index := range s.Reach.Functions {
		f := s.Module.Functions[index] // with its prints, which the stage lacks
		written := f.Written()
		for v := range ir.Value(len(f.Insts)) {
			if c := s.Const(&f.Body, v); isTable(c) {
				t.add(c)
			}
			if in := &f.Insts[v]; in.Op == ir.OpGlobal && written[v] {
				writtenGlobals[in.Aux] = true
			}
		}
	}
	for _, index := range s.Reach.Globals {
		if c := s.Initializer(&s.Globals[index]); isTable(c) && !writtenGlobals[index] {
			t.byGlobal[index] = t.add(c)
		}
	}
	return t
}

func (t *tables) add(c ir.Const) uint32 {
	index, ok := t.byElems[&c.Elems[0]]
	if !ok {
		index = uint32(len(t.values))
		t.values = append(t.values, c)
		t.byElems[&c.Elems[0]] = index
	}
	return index
}

// addTables gives each stage that has tables a structure with a member for each.
func (p *Plan) addTables(derivers []*deriver) {
	for _, d := range derivers {
		t := findTables(d.stage)
		if len(t.values) == 0 {
			continue
		}
		members := make([]ir.Member, len(t.values))
		for i, c := range t.values {
			members[i] = ir.Member{Name: "table" + strconv.Itoa(i), Type: c.Type}
		}
		all := ir.Const{Type: d.types().Struct("__Tables", members), Elems: t.values}
		contents := make([]byte, ir.RoundUp(all.Type.Size, 4))
		all.Store(contents)
		variable := d.declare("__tables", p.reserve(ir.HiddenTables, contents, derivers), ir.SpaceStorage, all.Type)
		for _, index := range d.stage.Reach.Functions {
			r := tableRewriter{d.copy(index), t, variable}
			r.out.Uses = slices.DeleteFunc(slices.Clone(r.out.Uses), t.replaces)
			r.finish(r.rewrite)
		}
	}
}

// replaces reports whether u names a variable that is now a table.
func (t *tables) replaces(u ir.Use) bool {
	_, ok := t.byGlobal[u.Index]
	return ok && u.Kind == ir.UseGlobal
}

// A tableRewriter copies one function. It loads a constant whole, and leaves it to
// a later pass to load only the parts that are used.
type tableRewriter struct {
	copier
	tables   tables
	variable uint32
}

func (r *tableRewriter) rewrite(v ir.Value, args []ir.Value) ir.Value {
	switch in := &r.in.Insts[v]; in.Op {
	case ir.OpConst, ir.OpOverride:
		if c := r.stage.Const(&r.in.Body, v); isTable(c) {
			return r.emit(ir.OpLoad, c.Type, 0, r.table(r.tables.byElems[&c.Elems[0]]))
		}
	case ir.OpGlobal:
		if index, ok := r.tables.byGlobal[in.Aux]; ok {
			return r.table(index)
		}
	case ir.OpIndex, ir.OpMember:
		if in.Type.Kind == ir.KindPointer { // whose variable may now be in another address space
			return r.emit(in.Op, r.pointerLike(args[0], in.Type.Elem), in.Aux, args...)
		}
	}
	return r.keep(v, args)
}

// table emits a pointer to a table.
func (r *tableRewriter) table(index uint32) ir.Value {
	all := r.global(r.variable)
	return r.emit(ir.OpMember, r.pointerLike(all, r.tables.values[index].Type), index, all)
}
