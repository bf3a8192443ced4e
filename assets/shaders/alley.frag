// Gutters and walls. What faces the bowler, over the pins, is the mural; a white tint is a lamp.

#include "guarded.glsl"
#include "place.glsl"
#include "alley.glsl"

void main() {
    vec3 normal = unit(facing), eye = unit(to_eye);
    vec3 picture = texture(mural, clamp(on_the_mural(place), 0.002, 0.998)).rgb;
    float sheen = power(normal.z, 24.0) * power(1.0 - abs(dot(normal, eye)), 6.0);
    float lit = (0.45 + 0.55 * normal.z) * smoothstep(-0.35, -0.02, place.z);
    vec3 light = (to_linear(tint) * lit + sheen * vec3(0.05, 0.04, 0.08)) * light_at(place);
    vec3 surface = tint.r > 0.9 ? vec3(0.35, 0.8, 1.0) : to_screen(light);
    pixel = vec4(normal.x < -0.9 && abs(place.x - MURAL.x) < 0.01 ? picture : surface, 1.0);
}
