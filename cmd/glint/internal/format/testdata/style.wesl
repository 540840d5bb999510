

import package :: lights :: { Light , shade as lit , } ;
@if( debug )import super::probe::{
a,b::{c,*}
};
public import other::thing ;
enable f16 , ;
diagnostic ( off , derivative_uniformity ) ;
@ ! wildcardable ;
struct Params{scale:f32,bias:vec3<f32>,};
struct Vertex
{

    @location(0) at : vec3f, // in metres
    @if(colored) @location(1)
    color : vec4f // linear

};
@group(0)@binding(0)
var < storage , read_write > data : array < vec2 < f32 >> ;



const turn=mat2x2f(
        0.0,-1.0,

        1.0,  0.0
    );
	/* A comment that
	 * moves as a whole. */
@compute @workgroup_size(8,8,)
fn main(@builtin(global_invocation_id) id:vec3u,
  @builtin(local_invocation_index) i:u32)
{
    var x=- -1;let p=& x;* p+=1;;x ++;
    let long=data[id.x].x*2.0+
    f32(x)
    /3.0;
    let mixed = mix(long
      , max(1.0,
      2.0), // the upper end
      0.5 *
      long
    );
    let near=(
    long<1.0&&
    mixed>2.0
    );
    if(!near){return;}
    else if x>1{discard;}
    if near
    {
      x=1;
      // nothing more
    }

    else // the usual case
    {x=2;
    }
    for(;;){break;}
    for(var k=0;k<4;k++){
    };
    switch x{
    case 1,2,:{}
    @if(wide) case 3 {x--;}
    default{ /* none */ }
    }
    loop{
    continuing{break if x>=other::limit( /* soft */ true);}}
    @if(fast)
    {
    x=1;
    }
    @else (*p)=2;
}
// The end.   


