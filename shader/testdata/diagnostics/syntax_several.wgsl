fn area(w: f32, h: f32) -> f32 {
  let a = w * h
  let b = (w + h;
  return a + ;
}

struct Point { x: f32 y: f32 }
