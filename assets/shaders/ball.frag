// A true sphere, traced for each pixel, so it is round at any distance. It is drawn twice: the
// pixels that it fills, and then with FRINGE its edge and its halo, which are blended.

#include "loose.glsl"
#include "markings.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 balls[16];

in vec3 sight;
flat in vec4 ball;
flat in vec4 turn;
flat in vec4 paint;
flat in vec3 eye;
out vec4 pixel;

vec3 unturned(vec3 way) { return way + 2.0 * cross(turn.xyz, cross(turn.xyz, way) - turn.w * way); }

// The share of the light that the other balls leave it.
float openness(vec3 place, vec3 normal) {
    float open = 1.0;
#ifdef FINE
    for (int other = 0; other < 16; ++other) {
        vec3 way = (balls[other].xyz - place) / BALL_RADIUS;
        float nearness = inversesqrt(dot(way, way));
        open *= 1.0 - 0.85 * min(balls[other].w, 1.0) * max(dot(normal, way), 0.0) * nearness * nearness * nearness;
    }
#endif
    return open;
}

vec3 reflected(vec3 place, vec3 way, float blur) {
    vec3 cloth = place - way * (place.z / min(way.z, -1e-3));
    float is_lit = smoothstep(0.5 * BALL_RADIUS, 2.2 * BALL_RADIUS, distance(cloth.xy, ball.xy));
    float is_cloth = over_the_cloth(cloth) * step(0.0, place.z) * smoothstep(0.0, blur, -way.z);
    vec3 room = 4.5 * reflected_room(place, way, 1.2 * blur) + 45.0 * reflected_lamp(place, way, 0.02 + blur);
    return mix(room, LIT_CLOTH * (0.1 + 0.9 * is_lit), is_cloth);
}

void main() {
    vec3 ray = normalize(sight), centre = ball.xyz - eye;
    float along = dot(centre, ray);
    vec3 aside = (ray * along - centre) / BALL_RADIUS;
    float radii = length(aside), pixel_size = length(vec2(dFdx(radii), dFdy(radii))) + 1e-6;
    float cover = clamp((1.0 - radii) / pixel_size + 0.5, 0.0, 1.0);
    float square_on = sqrt(max(1.0 - radii * radii, 0.5 * pixel_size));
    vec3 normal = normalize(aside - ray * square_on), place = ball.xyz + BALL_RADIUS * normal;
    vec3 albedo = to_linear(markings(unturned(normal), paint.rgb, paint.w));
    float glow = ball.w - 1.0;

#ifdef FRINGE
    float halo = glow * (1.0 - smoothstep(1.3, HALO, radii));
    if (cover == 1.0 || cover + halo <= 0.0) discard;
#else
    if (cover < 1.0) discard;
#endif

    vec3 seen = reflected(place, reflect(ray, normal), min(0.5, 1.2 * pixel_size / square_on));
    vec3 light = 0.82 * albedo * light_on(place, normal) + seen * min(reflectance(square_on), 0.3);
    // Nothing is seen deep in a pocket, so a ball has faded before it is deleted.
    bool is_in_a_pocket = all(lessThan(abs(place.xy), OUTSIDE)) && place.z > -0.16;
    light *= openness(place, normal) * (is_in_a_pocket ? smoothstep(-0.06, 0.0, place.z) : 1.0);
    // A dark line parts the ball from its halo, or a yellow ball would only look bigger.
    vec3 colour = mix(to_screen(light), GLOW, 0.12 * glow) * (1.0 - 0.75 * glow * smoothstep(0.78, 0.96, radii));

#ifdef FRINGE
    pixel = vec4(mix(colour, GLOW, glow * (1.0 - cover)), max(cover, halo));
    if (glow > 0.0) place = eye + ray * (along - BALL_RADIUS * sqrt(max(0.0, HALO * HALO - radii * radii)));
#else
    pixel = vec4(colour, 1.0);
#endif
    vec4 clip = p3d_ViewProjectionMatrix * vec4(place, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
