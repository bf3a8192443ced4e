#include "place.glsl"

uniform vec4 paint;

void main() { pixel = paint; }
