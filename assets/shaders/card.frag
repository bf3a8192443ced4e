#include "place.glsl"

uniform sampler2D sheet;  // its colours are multiplied by its alpha

void main() { pixel = texture(sheet, uv) * vec4(tint, 1.0); }
