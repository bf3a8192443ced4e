// The card table, under a lamp.

#include "place.glsl"
#include "noise.glsl"

void main() {
    vec2 at = local.xz;
    float away = length(at * vec2(1.5, 2.3));
    vec3 felt = mix(vec3(0.11, 0.47, 0.31), vec3(0.03, 0.2, 0.14), smoothstep(0.1, 1.1, away));
    pixel = vec4(felt * (0.94 + 0.08 * noise(at * 700.0) + 0.04 * noise(at * 190.0)), 1.0);
}
