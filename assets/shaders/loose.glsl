// The light on things that move, for which none is baked.

#include "colour.glsl"
#include "mirror.glsl"

const vec3 ROOM_LIGHT = vec3(0.3, 0.23, 0.17);
const vec3 LIT_CLOTH = vec3(0.02, 0.3, 0.11);

float over_the_cloth(vec3 place) {
    vec2 beyond = abs(place.xy) - BED;
    return step(-0.1, place.z) * (1.0 - smoothstep(-0.1, 0.2, max(beyond.x, beyond.y)));
}

vec3 light_on(vec3 place, vec3 normal) {
    float lamp = 0.0;
    for (float shade = -1.0; shade <= 1.0; ++shade) {
        vec3 way = shade_place(shade) - place;
        // Resin and varnish carry light a little way round into their shadow.
        lamp += shed(way) * max(0.78 * dot(normal, normalize(way)) + 0.22, 0.0);
    }
    vec3 from_below = mix(0.4 * ROOM_LIGHT, vec3(0.1, 0.2, 0.12), over_the_cloth(place));
    return LAMP * lamp + mix(from_below, ROOM_LIGHT, 0.5 + 0.5 * normal.z);
}
