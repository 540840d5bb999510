// A row is a value that is only moved, as some number of units.

@if(HALF_ROWS) enable f16;

@if(HALF_ROWS) alias Unit = f16;
@else alias Unit = u32;
