fn conditions(i: i32, v: vec2<bool>) {
  if i {} // ERROR the condition of 'if' must be 'bool', not 'i32'; help: compare it, as in i != 0
  else if v {} // ERROR help: reduce it with all(v) or any(v)
  while 1.0 {} // ERROR the condition of a loop
  loop { continuing { break if i; } } // ERROR the condition of 'break if'
}

fn switches(i: i32, u: u32) {
  switch 1 { case 2u, default { break; } }
  switch i { case 1 {} } // ERROR `switch`: 'switch' needs a 'default' clause
  switch i { default {} case 1, default {} } // ERROR a second 'default'
  switch i { case 2 {} case 1 + 1, default {} } // ERROR `1 + 1`: 'switch' has a second case for 2; note `2`
  switch i { case 1u, default {} } // ERROR must be 'i32', not 'u32'
  switch u { case -1, default {} } // ERROR cannot be represented as 'u32'
  switch i { case i, default {} } // ERROR a case selector must be a const-expression
  switch 1.0 { default {} } // ERROR the selector of 'switch' must be 'i32' or 'u32'
}

fn jumps(b: bool) {
  if b { break; } // ERROR 'break' must be inside a loop or a switch
  switch 1 { default { continue; } } // ERROR 'continue' must be inside a loop
  loop {
    continuing {
      switch 1 { default { break; } }
      while b { continue; }
      if b { break; } // ERROR 'break' cannot leave a continuing block
      if b { continue; } // ERROR 'continue' cannot be used in a continuing block
      while b { return; } // ERROR 'return' cannot be used in a continuing block
      break if b;
    }
  }
  loop {
    let before = 1;
    if b { continue; } // ERROR 'continue' skips the declaration of 'after'
    let after = 2;
    let unused = after;
    continuing { break if before + after > after; }
  }
  loop {
    while b { continue; }
    let after = 2;
    continuing { break if after > 1; }
  }
}

fn endless() -> i32 { loop {} } // ERROR `loop`: this loop never ends
fn unreachable_break() { for (;;) { continue; break; } } // ERROR `for`: this loop never ends

fn by_branches(b: bool) -> i32 { if b { return 1; } else { return 2; } }
fn by_loop(b: bool) -> f32 { loop { if b { return 1; } } }
fn missing(b: bool) -> i32 { while b { return 1; } } // ERROR `}`: 'missing' can reach its end without returning a value
fn bare() -> i32 { return; } // ERROR must return a value of type 'i32'
fn unwanted() { return 1.0; } // ERROR help: add '-> f32'
fn wrong() -> i32 { return 1u; } // ERROR the result of 'wrong' must be 'i32', not 'u32'
