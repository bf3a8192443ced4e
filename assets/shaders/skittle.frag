#include "guarded.glsl"
#include "noise.glsl"
#include "alley.glsl"

uniform vec4 paint[1];  // the ball's, in sRGB

in vec3 local;
in vec3 place;
centroid in vec3 facing;
in vec3 to_eye;
flat in float mirror;

out vec4 pixel;

vec3 coat() {
#ifdef PIN
    float height = local.z + PIN_BALANCE;
    float bands = below(abs(abs(height - 0.262) - 0.0145), 0.0065);
    return mix(vec3(0.95, 0.93, 0.88), vec3(0.7, 0.015, 0.02), bands);
#else
    vec3 way = unit(local);
    float swirl = noise(3.0 * way.xy + 2.5 * noise(2.5 * way.yz + 9.0) + 2.0 * way.z + 20.0);
    float vein = 1.0 - smoothstep(0.0, 0.16, abs(swirl - 0.5));
    vec3 resin = to_linear(paint[0].rgb) * (0.25 + 1.1 * swirl) + 0.14 * vein * (paint[0].rgb + 0.3);
    float fingers = distance(vec3(way.x, abs(way.y), way.z), unit(vec3(-0.55, 0.2, 0.8)));
    float thumb = distance(way, unit(vec3(-1.0, 0.0, 0.12)));
    return resin * (1.0 - below(min(fingers, thumb - 0.02), 0.12));
#endif
}

void main() {
    vec3 normal = unit(facing), eye = unit(to_eye), way = reflect(-eye, normal);
    vec3 lamp = unit(vec3(-0.7, 0.3, 0.65)), bounce = vec3(0.3, 0.19, 0.09);
    vec3 light = vec3(0.13, 0.14, 0.2) + 1.5 * max(dot(normal, lamp), 0.0) + bounce * (0.5 - 0.5 * normal.z);
    float rim = power(1.0 - clamp(dot(normal, eye), 0.0, 1.0), 4.0);
    vec3 around = mix(2.0 * bounce, vec3(0.16, 0.1, 0.3), smoothstep(-0.1, 0.1, way.z));
    vec3 gloss = around * (0.04 + 0.7 * rim) + 2.5 * power(dot(way, lamp), 140.0);
    float brightness = light_at(place) * (0.3 + 0.7 * smoothstep(-0.25, 0.0, place.z));
    pixel = vec4(to_screen((coat() * light + gloss) * brightness * 1.3), 1.0);
    float mirrored_at = place.x - to_eye.x * place.z / nonzero(to_eye.z);
    if (mirror < 0.0 && (place.z < 0.0 || mirrored_at > PIT)) discard;
}
