#include "place.glsl"

uniform float opacity;

void main() { pixel = vec4(tint, opacity); }
