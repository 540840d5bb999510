enable f16;

alias Element = f16;
