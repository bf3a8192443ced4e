#include "place.glsl"

uniform sampler2D picture;

void main() { pixel = vec4(texture(picture, uv).rgb, 1.0); }
