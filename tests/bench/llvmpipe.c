/* Times Mesa's llvmpipe, on one thread, drawing a level source from the poses on standard input:
 *     llvmpipe SOURCE WIDTH HEIGHT FOV
 * It prints the mean of each pose's best time in milliseconds, and the share of the screen that was
 * covered. It has the lighter task: colours at the vertices, and no lightmaps or sky. */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "data/import/import.h"

enum { PASSES = 2 };

typedef struct Batch {
    GLuint buffers[2], texture;
    int corner_count;
    bool is_two_sided;
} Batch;

typedef struct Eye {
    double x, y, z, yaw, pitch;
} Eye;

static GLuint upload_texture(const SceneTexture *texture)
{
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, texture->width, texture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texture->texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

/* Consumes `mesh`. The smallest textures are plain colours, which need no texturing. */
static void add_batch(Batch **batches, const Scene *scene, Mesh mesh)
{
    Batch batch = {.corner_count = COUNT(mesh.corners), .is_two_sided = mesh.is_two_sided};
    FOR_EACH (vertex, mesh.vertices)
        for (int c = 0; c < 3; c++)
            vertex->colour[c] = (uint8_t)(vertex->colour[c] * (0.6 + 0.4 * vertex->normal[2]));
    mesh_weld(&mesh);
    glGenBuffers(2, batch.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, batch.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, arrlen(mesh.vertices) * (long)sizeof *mesh.vertices,
                 mesh.vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, arrlen(mesh.corners) * (long)sizeof *mesh.corners,
                 mesh.corners, GL_STATIC_DRAW);
    if (mesh.texture != NO_TEXTURE && scene->textures[mesh.texture].width > TEXTURE_GRAIN)
        batch.texture = upload_texture(&scene->textures[mesh.texture]);
    if (batch.corner_count)
        arrput(*batches, batch);
    mesh_free(&mesh);
}

static void add_side(Mesh *mesh, const SceneSide *side, const SceneTexture *texture)
{
    for (int i = 0; i < 3 * (side->polygon.count - 2); i++) {
        Point point = side->polygon.points[i % 3 ? i / 3 + i % 3 : 0];
        MeshVertex vertex = {.uv = {(float)(linear_at(&side->mapping[0], point) / texture->width),
                                    (float)(linear_at(&side->mapping[1], point) / texture->height)},
                             .colour = {255, 255, 255}};
        mesh_set_point(vertex.position, point);
        mesh_set_point(vertex.normal, side->plane.gradient);
        mesh_add_corner(mesh, vertex);
    }
}

static Batch *upload(const Scene *scene)
{
    Batch *batches = NULL;
    for (int texture = 0; texture < COUNT(scene->textures); texture++) {
        Mesh mesh = {.texture = texture};
        FOR_EACH (brush, scene->brushes)
            FOR_EACH (side, brush->sides)
                if (side->kind == SIDE_KIND_LIT && side->texture == texture)
                    add_side(&mesh, side, &scene->textures[texture]);
        add_batch(&batches, scene, mesh);
    }
    FOR_EACH (instance, scene->instances)
        FOR_EACH (mesh, scene->masters[instance->master].meshes)
            add_batch(&batches, scene, mesh_transformed(mesh, &instance->transform));
    return batches;
}

static void draw(const Batch *batches, const Eye *eye)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glRotated(-90 - eye->pitch, 1, 0, 0);
    glRotated(90 - eye->yaw, 0, 0, 1);
    glTranslated(-eye->x, -eye->y, -eye->z);
    FOR_EACH (batch, batches) {
        (batch->texture ? glEnable : glDisable)(GL_TEXTURE_2D);
        (batch->is_two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glBindBuffer(GL_ARRAY_BUFFER, batch->buffers[0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->buffers[1]);
        /* NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers. */
        glVertexPointer(3, GL_FLOAT, sizeof(MeshVertex), NULL);
        glTexCoordPointer(2, GL_FLOAT, sizeof(MeshVertex), (void *)offsetof(MeshVertex, uv));
        glColorPointer(3, GL_UNSIGNED_BYTE, sizeof(MeshVertex),
                       (void *)offsetof(MeshVertex, colour));
        /* NOLINTEND(performance-no-int-to-ptr) */
        glDrawElements(GL_TRIANGLES, batch->corner_count, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
}

static double best_milliseconds(const Batch *batches, const Eye *eye)
{
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        clock_t start = clock();
        draw(batches, eye);
        best = fmin(best, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

static bool open_context(uint32_t *pixels, int width, int height, double fov)
{
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_BGRA, 24, 0, 0, NULL);
    if (!context || !OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, width, height))
        return false;
    double right = tan(fov * M_PI / 360), top = right * height / width;
    glMatrixMode(GL_PROJECTION);
    glFrustum(-right, right, -top, top, 1, 4 * LEVEL_EXTENT);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_DEPTH_TEST);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

static bool read_eye(Eye *eye)
{
    char line[256], *at = line;
    if (!fgets(line, sizeof line, stdin))
        return false;
    double numbers[5];
    for (int i = 0; i < 5; i++)
        numbers[i] = strtod(at, &at);
    *eye = (Eye){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
    return true;
}

int main(int argc, char **argv)
{
    Scene scene;
    Report report = {.error = "usage: llvmpipe SOURCE WIDTH HEIGHT FOV"};
    if (argc != 5 || !import_scene(&scene, argv[1], NULL, &report)) {
        fprintf(stderr, "%s\n", report.error);
        return EXIT_FAILURE;
    }
    int width = (int)strtol(argv[2], NULL, 10), height = (int)strtol(argv[3], NULL, 10), poses = 0;
    uint32_t *pixels = calloc((size_t)width * height, sizeof *pixels);
    bool is_open = open_context(pixels, width, height, strtod(argv[4], NULL));
    Batch *batches = is_open ? upload(&scene) : NULL;
    double total = 0, covered = 0;
    for (Eye eye; is_open && read_eye(&eye); poses++) {
        total += best_milliseconds(batches, &eye);
        for (int i = 0; i < width * height; i++)
            covered += pixels[i] != 0;
    }
    if (poses)
        printf("%.3f %.3f\n", total / poses, covered / poses / width / height);
    else
        fputs(is_open ? "there are no poses\n" : "OSMesa has no llvmpipe\n", stderr);
    arrfree(batches);
    free(pixels);
    scene_free(&scene);
    return poses ? EXIT_SUCCESS : EXIT_FAILURE;
}
