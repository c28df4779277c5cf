// MALLET's Gibbs LDA with the settings of `mallet train-topics --optimize-interval 10 --optimize-burn-in 50`.
// usage: FitMallet DOCWORD TOPICS THREADS SEED CHECKPOINT,... AVERAGED_SWEEP,... SAMPLE_ROW,...
// It leaves the files that job.py describes.

import cc.mallet.topics.ParallelTopicModel;
import cc.mallet.topics.TopicInferencer;
import cc.mallet.types.Alphabet;
import cc.mallet.types.FeatureSequence;
import cc.mallet.types.Instance;
import cc.mallet.types.InstanceList;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StreamTokenizer;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;

public final class FitMallet extends ParallelTopicModel {
  private static final double ALPHA_SUM = 5;

  private final int words;
  private final List<Integer> checkpoints;
  private final List<Integer> averagedSweeps;
  private final StringBuilder log = new StringBuilder();
  private int sweepsDone;
  private long cpuNanos;
  private long wallNanos;
  private long cpuSince;
  private long wallSince;

  private FitMallet(int topics, int words, List<Integer> checkpoints, List<Integer> averagedSweeps) {
    super(topics, ALPHA_SUM, DEFAULT_BETA);
    this.words = words;
    this.checkpoints = checkpoints;
    this.averagedSweeps = averagedSweeps;
  }

  public static void main(String[] arguments) {
    try (BufferedReader text = Files.newBufferedReader(Path.of(arguments[0]))) {
      StreamTokenizer numbers = new StreamTokenizer(text);
      int documents = next(numbers);
      int words = next(numbers);
      InstanceList train = readEntries(numbers, documents);

      FitMallet model =
          new FitMallet(Integer.parseInt(arguments[1]), words, integers(arguments[4]), integers(arguments[5]));
      model.setNumThreads(Integer.parseInt(arguments[2]));
      model.setRandomSeed(Integer.parseInt(arguments[3]));
      model.fit(train);
      model.timeInference(integers(arguments[6]).stream().map(train::get).toList());
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** The alphabet holds only the words that occur, as after MALLET's own import; beta's estimate depends on that. */
  private static InstanceList readEntries(StreamTokenizer numbers, int documents) throws IOException {
    Alphabet alphabet = new Alphabet();
    FeatureSequence[] tokens = new FeatureSequence[documents];
    Arrays.setAll(tokens, document -> new FeatureSequence(alphabet));
    for (int entries = next(numbers); entries > 0; --entries) {
      FeatureSequence document = tokens[next(numbers) - 1];
      int type = alphabet.lookupIndex(next(numbers) - 1);
      for (int count = next(numbers); count > 0; --count) {
        document.add(type);
      }
    }
    InstanceList instances = new InstanceList(alphabet, null);
    for (FeatureSequence document : tokens) {
      instances.add(new Instance(document, null, null, null));
    }
    return instances;
  }

  private void fit(InstanceList train) throws IOException {
    logger.setLevel(Level.WARNING);
    printLogLikelihood = false;
    setTopicDisplay(0, 0);
    setOptimizeInterval(10);
    setBurninPeriod(50);
    setNumIterations(checkpoints.getLast());
    setSaveSerializedModel(1, "unused");
    resume();
    addInstances(train);
    estimate();
    export();
    Files.writeString(Path.of("checkpoints.txt"), log);
  }

  /** Saving is the one hook in a run. It comes before each sweep. */
  @Override
  public void write(File unused) {
    export();
    ++sweepsDone;
  }

  /** Whatever is due after this many sweeps, with the clocks stopped. */
  private void export() {
    boolean isCheckpoint = checkpoints.contains(sweepsDone);
    boolean isAveraged = averagedSweeps.contains(sweepsDone);
    if (!isCheckpoint && !isAveraged) {
      return;
    }
    cpuNanos += processCpuNanos() - cpuSince;
    wallNanos += System.nanoTime() - wallSince;
    if (isCheckpoint) {
      log.append(sweepsDone + " " + cpuNanos / 1e9 + " " + wallNanos / 1e9 + "\n");
      addPhiTo("topics." + sweepsDone + ".f32");
    }
    if (isAveraged) {
      addPhiTo("average.f32");
    }
    resume();
  }

  /** A new file starts as zeros. A topic at a time, so that it adds nothing to the peak memory. */
  private void addPhiTo(String name) {
    try (RandomAccessFile file = new RandomAccessFile(name, "rw")) {
      ByteBuffer row = ByteBuffer.allocate(Float.BYTES * words).order(ByteOrder.LITTLE_ENDIAN);
      if (file.length() == 0) {
        for (int topic = 0; topic < numTopics; ++topic) {
          file.write(row.array());
        }
      }
      for (int topic = 0; topic < numTopics; ++topic) {
        long start = (long) topic * row.capacity();
        file.seek(start);
        file.readFully(row.array());
        for (int type = 0; type < numTypes; ++type) {
          int place = Float.BYTES * (Integer) alphabet.lookupObject(type);
          double probability = (beta + count(type, topic)) / (beta * numTypes + tokensPerTopic[topic]);
          row.putFloat(place, row.getFloat(place) + (float) probability);
        }
        file.seek(start);
        file.write(row.array());
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private int count(int type, int topic) {
    for (int packed : typeTopicCounts[type]) {
      if ((packed & topicMask) == topic) {
        return packed >> topicBits;
      }
    }
    return 0;
  }

  private void resume() {
    cpuSince = processCpuNanos();
    wallSince = System.nanoTime();
  }

  /** With the defaults of `mallet infer-topics`. Only the last round counts: the others warm the JIT compiler. */
  private void timeInference(List<Instance> sample) throws IOException {
    TopicInferencer inferencer = getInferencer();
    long nanos = 0;
    for (int round = 0; round < 3; ++round) {
      long start = System.nanoTime();
      for (Instance document : sample) {
        inferencer.getSampledDistribution(document, 100, 10, 10);
      }
      nanos = System.nanoTime() - start;
    }
    Files.writeString(Path.of("inference.txt"), Double.toString(nanos / 1e9 / sample.size()));
  }

  private static long processCpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static int next(StreamTokenizer numbers) throws IOException {
    numbers.nextToken();
    return (int) numbers.nval;
  }

  private static List<Integer> integers(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(",")).map(Integer::valueOf).toList();
  }
}
